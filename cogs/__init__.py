"""The slash commands, a file a family. Each reads its options, calls the service and answers."""
