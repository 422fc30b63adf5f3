"""The Universal Chess Interface, both ways.

Outside engines as bots: `kind`, `settings`, `command_line`, `engine_bot`, `engine` and `info`.
Our bots as an engine: `console`, `commands`, `options`, `thinker`,
`search_thinker` and `bench`.
"""
