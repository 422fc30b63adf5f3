"""`playout train` around the learning itself: its folder, its time and its progress."""
