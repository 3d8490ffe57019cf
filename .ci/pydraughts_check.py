"""Checks pqs's PDN and Hub engine against pydraughts, a reader and client that we did not write.

pip install -r .ci/requirements.txt
python .ci/pydraughts_check.py target/debug/pqs [FILE.pdn...]
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from draughts import Board  # type: ignore[import-untyped, import-not-found, unused-ignore]
from draughts.engine import HubEngine  # type: ignore[import-untyped, import-not-found, unused-ignore]
from draughts.PDN import PDNReader  # type: ignore[import-untyped, import-not-found, unused-ignore]

START = "B:W21-32:B1-12"
# Kings with ways round, two jumps with the same ends, and Red to move.
SET_UPS = ["B:W6,7,14,15,32:B2", "B:W6,7,14,15,22,23,32:BK2", "W:WK10,K1,K2:B14,15,22,23,K31,K32", "W:WK27,K23:BK28,12"]
GAMES_FROM_THE_START = 12
LONGEST_GAME = 80
PASS_CHANCE = 0.1
SHORTEST_GAME = 20
# In Hub's notation. The side to move wins in 57 plies, which is 29 of its own moves.
FIRST_POSITION = "WeeeeeeeeeeebeeeeeeeeeeWeeeWBeeee"


def run(pqs: Path, folder: Path, *arguments: str, typed: str = "") -> str:
    environment = {**os.environ, "PQS_HOME": str(folder)}
    done = subprocess.run(
        [pqs, *arguments], input=typed, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    if done.returncode != 0 and not done.stdout:
        sys.exit(done.stderr)
    return done.stdout


def listed(pqs: Path, folder: Path, file: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(pqs, folder, "games", "--json", file).splitlines()]


def canonical(fen: str) -> tuple[str, set[str]]:
    turn, *sides = fen.split(":")
    return turn, {side[0] + piece for side in sides for piece in side[1:].split(",") if piece}


def play(board: Any, written: str) -> None:
    """Plays the move with these squares, or the only one with these ends."""
    squares = [int(square) for square in re.split("[-x]", written)]
    moves = board.legal_moves()
    exact = [move for move in moves if move.steps_move == squares]
    (move,) = exact or [move for move in moves if [move.steps_move[0], move.steps_move[-1]] == squares]
    board.push(move)


def replayed(moves: list[str]) -> str:
    board = Board("english")
    for written in moves:
        play(board, written)
    return str(board.fen)


def replayed_with_set_ups(text: str) -> str:
    """pydraughts' reader mishandles set-ups and passes, so its Board is given the FENs and the moves directly."""
    board = Board("english")
    for fen, written in re.findall(r'FEN "([^"]*)"|(\d+(?:[-x]\d+)+)', re.sub(r"\[Result .*", "", text)):
        if fen:
            board = Board("english", fen)
        else:
            play(board, written)
    return str(board.fen)


def random_game(start: str, chance: random.Random, pass_chance: float) -> tuple[list[str], str]:
    """The lines to type, chosen among pydraughts' own legal moves, and the position that they reach."""
    board = Board("english", start)
    lines: list[str] = []
    while len(lines) < LONGEST_GAME and (moves := board.legal_moves()):
        if chance.random() < pass_chance:
            lines.append("PA")
            board = Board("english", {"B": "W", "W": "B"}[board.fen[0]] + board.fen[1:])
        else:
            move = chance.choice(moves)
            lines.append("-".join(map(str, move.steps_move)))
            board.push(move)
    return lines, board.fen


def agree(what: str, *fens: str) -> None:
    if any(canonical(fen) != canonical(fens[0]) for fen in fens):
        sys.exit(f"{what}: the positions differ: {fens}")


def check_pdn(pqs: Path, files: list[Path], folder: Path) -> None:
    chance = random.Random(1970)
    two_people = ["checkers", "--computer", "neither", "--strict"]

    games = [random_game(START, chance, 0) for _ in range(GAMES_FROM_THE_START)]
    run(pqs, folder, *two_people, typed="".join("\n".join([*lines, "SA all.pdn", "NE\n"]) for lines, _ in games))
    run(pqs, folder, "analyse", "all.pdn", "--depth", "3", "--out", "reviewed.pdn")
    (folder / "plain.pdn").write_text(run(pqs, folder, "export", "reviewed.pdn", "--to", "plain"))
    for file in ["all.pdn", "reviewed.pdn", "plain.pdn"]:
        theirs = PDNReader(filename=str(folder / file)).games
        for (_, reached), our, their in zip(games, listed(pqs, folder, file), theirs, strict=True):
            agree(f"game {our['game']} of {file}", reached, our["position"], replayed(their.moves))
    print(f"{len(games)} games from the start agree, as saved, as reviewed and as exported")

    for number, start in enumerate([START, *SET_UPS, *SET_UPS]):
        lines, reached = random_game(start, chance, PASS_CHANCE)
        file = f"set-up-{number}.pdn"
        run(pqs, folder, *two_people, "--position", start, "--save", file, typed="\n".join(lines))
        (our,) = listed(pqs, folder, file)
        agree(file, reached, our["position"], replayed_with_set_ups((folder / file).read_text()))
    print(f"{number + 1} games with set-ups and passes agree")

    for number, source in enumerate(files):
        sound = [game for game in listed(pqs, folder, str(source)) if game["plies"] and not game["error"]]
        sound = [game for game in sound if "FEN" not in game["tags"]]
        for game in sound:
            file = f"copy-{number}-{game['game']}.pdn"
            run(pqs, folder, *two_people, "--load", str(source), "--game", str(game["game"]), "--save", file)
            (their,) = PDNReader(filename=str(folder / file)).games
            agree(f"game {game['game']} of {source}", game["position"], replayed(their.moves))
        print(f"{len(sound)} games of {source.name} agree after being loaded and saved")


def check_hub(pqs: Path, folder: Path) -> None:
    """Runs the example in pqs-tools(6) as it is written there, then has pydraughts read a win and a loss."""
    os.environ.update(PATH=f"{pqs.parent}{os.pathsep}{os.environ['PATH']}", PQS_HOME=str(folder))
    (example,) = re.findall(
        r"^\.EX\n(from shutil.*?)^\.EE", run(pqs, folder, "man", "pqs-tools"), re.DOTALL | re.MULTILINE
    )
    played = subprocess.check_output([sys.executable, "-c", example.replace("\\&", "")], text=True, timeout=120)
    if (plies := len(played.splitlines())) < SHORTEST_GAME:
        sys.exit(f"the manual's example played only:\n{played}")
    print(f"the manual's example plays a game of {plies} plies")

    engine = HubEngine([str(pqs), "hub"])
    for moves, expected in [("", {"win": 29}), ("27-32", {"win": -28})]:
        engine.go(FIRST_POSITION, moves, depth=4)
        if engine.info["score"] != expected:
            sys.exit(f"First Position after [{moves}] is read as {engine.info['score']}, not {expected}")
    engine.quit()
    engine.p.communicate()
    print("a win and a loss are read with their lengths")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pqs", type=Path)
    parser.add_argument("files", type=Path, nargs="*")
    arguments = parser.parse_args()
    pqs, files = arguments.pqs.resolve(), [file.resolve() for file in arguments.files]
    with tempfile.TemporaryDirectory() as folder:
        check_pdn(pqs, files, Path(folder))
        check_hub(pqs, Path(folder))


if __name__ == "__main__":
    main()
