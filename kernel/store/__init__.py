"""The storage interfaces, their embedded forms, migrations, and the node's lease."""
