"""Games between bots in this process, with no server: matches, rewards and tuning."""
