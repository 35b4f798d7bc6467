"""Who sits with whom in a round, as plain seeded functions. `rounds.pair_round` is the way in."""
