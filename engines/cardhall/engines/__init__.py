"""The rules, records and bots. Pure: no I/O, no asyncio, no protobuf, no clock."""
