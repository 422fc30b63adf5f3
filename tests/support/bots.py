async def ready_bots(client, count=1):
    """The bots in a server's lobby, once so many are ready."""
    lobby = await client.ask("lobby", follow=True)
    while sum(bot["ready"] for bot in lobby["bots"]) < count:
        lobby = await client.expect("lobby")
    return lobby["bots"]
