"""Train a linear policy for Halusa by REINFORCE, against random play, and then test it.

python examples/train_agent.py
"""

import numpy as np

from deludis.adapters.batch import Batch

GAMES, ROUNDS, RATE = 256, 60, 8.0
COUNTS = 16  # a pit's count is one-hot up to this

chance = np.random.default_rng(0)


def features(observations):
    pits = observations[:, :12].clip(max=COUNTS - 1)
    return np.eye(COUNTS, dtype=np.float32)[pits].reshape(len(pits), -1)


def play(batch, weights, games):
    """One game on each board, the agent being South on every other. Gives results and gradient."""
    step = batch.reset(seed=int(chance.integers(2**32)))
    seats, results, playing = np.arange(games) % 2, np.zeros(games), np.ones(games, bool)
    choices = []
    while playing.any():
        actions, to_move = batch.random_actions(), step.players == seats
        ours = np.flatnonzero(playing & to_move)
        if len(ours):
            seen = features(step.observations[ours])
            logits = np.where(step.masks[ours], seen @ weights, -np.inf)
            actions[ours] = (logits + chance.gumbel(size=logits.shape)).argmax(1)
            odds = np.exp(logits - logits.max(1, keepdims=True))
            surprise = np.eye(odds.shape[1])[actions[ours]] - odds / odds.sum(1, keepdims=True)
            choices.append((ours, seen, surprise))
        step = batch.step(actions)
        results += playing * np.where(to_move, step.rewards, -step.rewards)
        playing &= ~(step.terminated | step.truncated)
    advantage = (results - results.mean())[:, None]
    return results, sum(seen.T @ (surprise * advantage[ours]) for ours, seen, surprise in choices)


batch = Batch("halusa", GAMES)
weights = np.zeros((12 * COUNTS, batch.reset().masks.shape[1]))
for _ in range(ROUNDS):
    weights += RATE * play(batch, weights, GAMES)[1] / GAMES

results, _ = play(Batch("halusa", 1000), weights, 1000)
won, drawn, lost = ((results == result).sum() for result in (1, 0, -1))
print(f"Against random, in 1000 fresh games: {won} won, {drawn} drawn, {lost} lost.")
