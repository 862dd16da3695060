"""What a player does between games: review, stats, rank, wall and the last round."""
