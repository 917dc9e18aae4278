"""Train the network of tavla's hard bot, and write plugins/tavla/weights.json.

    OMP_NUM_THREADS=1 .venv/bin/python -m tests.bench.bots.train_tavla

GNU Backgammon labels the boards of some plays of each roll, and the game goes on from the best.
The network learns how the boards of one roll differ, which is all that a choice needs.
"""

import argparse
from random import Random

import msgspec
import numpy as np

from oyunhane.plugins.tavla import network
from oyunhane.plugins.tavla.board import CHECKERS, START, THEIR_OFF, flip, plays
from oyunhane.plugins.tavla.evaluation import quick_evaluator
from oyunhane.plugins.tavla.state import roll
from tests.bench.bots.gnubg import evaluator

LIKELY_PLAYS, OTHER_PLAYS = 5, 3
PLAYS = LIKELY_PLAYS + OTHER_PLAYS
FIRST_LAYER, SECOND_LAYER = 128, 32
ROLLS_PER_BATCH, LEARNING_RATE, WEIGHT_DECAY = 64, 0.002, 0.05


def candidates(board, rng):
    found = sorted(plays(board, roll(rng)) or [board], key=quick_evaluator(board), reverse=True)
    others = found[LIKELY_PLAYS:]
    return found[:LIKELY_PLAYS] + rng.sample(others, min(OTHER_PLAYS, len(others)))


def label(games, rng):
    """Inputs and equities, by roll and play. A roll with too few plays repeats some."""
    inputs, labels = [], []
    with evaluator(backgammons=False) as equity:
        for _ in range(games):
            board = START
            while board[THEIR_OFF] < CHECKERS:
                found = candidates(board, rng)
                worth = [equity(left) for left in found]
                if len(found) > 1:
                    inputs.append(np.resize(encode(found), (PLAYS, network.INPUTS)))
                    labels.append(np.resize(worth, PLAYS))
                board = flip(found[worth.index(max(worth))])
    return np.array(inputs), np.array(labels, np.float32)


def encode(boards):
    counts = [np.bincount(network.active_inputs(b), minlength=network.INPUTS) for b in boards]
    return np.array(counts, np.uint8)


def pip_lead():
    """The lead in the race, as a sum over the inputs. The network learns faster when given it."""
    side = np.append(np.repeat(np.arange(network.POINTS), network.STACK), [0] * network.POINTS)
    return np.append(-side, side).astype(np.float32)[:, None] / 20


def gradients(parameters, inputs, labels, lead):
    first, by_lead, second, bias, output = parameters
    x = inputs.reshape(-1, network.INPUTS).astype(np.float32)
    hidden = np.maximum(x @ (first + lead * by_lead), 0)
    units = np.maximum(hidden @ second + bias, 0)
    error = (units @ output).reshape(labels.shape) - labels
    # Plays near the best matter most, and an error that a whole roll shares matters little.
    weight = 1 / (1 + (labels.max(1, keepdims=True) - labels) / 0.15)
    shared = (weight * error).sum(1, keepdims=True) / weight.sum(1, keepdims=True)
    slope = (weight * np.clip(error - 0.9 * shared, -0.04, 0.04)).reshape(-1, 1)
    at_units = slope * output * (units > 0)
    at_hidden = at_units @ second.T * (hidden > 0)
    at_first = x.T @ at_hidden
    slopes = at_first, lead.T @ at_first, hidden.T @ at_units, at_units.sum(0), slope.T[0] @ units
    return slopes, float(np.abs(weight * (error - shared)).mean())


def train(inputs, labels, epochs, seed):
    """AdamW, with a learning rate that falls to nothing."""
    rng, lead = np.random.default_rng(seed), pip_lead()
    shapes = [(network.INPUTS, FIRST_LAYER), (1, FIRST_LAYER), (FIRST_LAYER, SECOND_LAYER)]
    shapes += [SECOND_LAYER, SECOND_LAYER]
    parameters = [rng.normal(0, 0.08, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    batches, step = len(labels) // ROLLS_PER_BATCH, 0
    for epoch in range(epochs):
        errors = []
        for batch in np.array_split(rng.permutation(len(labels)), batches):
            slopes, error = gradients(parameters, inputs[batch], labels[batch], lead)
            errors.append(error)
            step += 1
            rate = LEARNING_RATE * min(step / 500, 1 - step / (epochs * batches))
            for value, slope, mean, square in zip(parameters, slopes, means, squares, strict=True):
                # The small constants keep unused weights from denormal numbers, which are slow.
                mean += 0.1 * (slope - mean + 1e-12)
                square += 0.005 * (slope * slope - square + 1e-12)
                value -= rate * (mean / np.sqrt(square) + WEIGHT_DECAY * value)
        print(f"epoch {epoch + 1}: mean error {np.mean(errors):.4f}", flush=True)
    first, by_lead, second, bias, output = parameters
    layers = first + lead * by_lead, second.T, bias, output
    return network.Weights(*(layer.astype(float).round(3).tolist() for layer in layers))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    inputs, labels = label(options.games, Random(options.seed))
    print(f"{len(labels)} rolls labelled", flush=True)
    weights = train(inputs, labels, options.epochs, options.seed)
    network.WEIGHTS_FILE.write_bytes(msgspec.json.encode(weights) + b"\n")


if __name__ == "__main__":
    main()
