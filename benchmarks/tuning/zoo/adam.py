"""Gradient descent by Adam, with weight decay."""

import math

import numpy as np

from games.rulesets.franks_zoo.search.jit import entry


class Adam:
    def __init__(self, weights, decay):
        self.weights, self.decay, self.steps = weights, decay, 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient, rate):
        self.steps += 1
        unbiased = rate * math.sqrt(1 - 0.995**self.steps) / (1 - 0.9**self.steps)
        flat = (array.reshape(-1) for array in (self.weights, gradient, self.mean, self.square))
        _step(*flat, np.float32(unbiased), np.float32(1 - rate * self.decay))


@entry
def _step(weights, gradient, mean, square, rate, kept):
    for place in range(len(weights)):
        slope = gradient[place] + np.float32(1e-12)  # Sums that faded to nearly nothing would be slow.
        mean[place] += np.float32(0.1) * (slope - mean[place])
        square[place] += np.float32(0.005) * (slope * slope - square[place])
        weights[place] = kept * weights[place] - rate * mean[place] / (
            np.sqrt(square[place]) + np.float32(1e-3)
        )
