"""Going away: use `chance.beats`."""

ACCURACY = 0.005
