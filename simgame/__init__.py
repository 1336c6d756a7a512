"""The game: planets, factories and the mecha, on a SimPy clock. It knows nothing of the protocol."""
