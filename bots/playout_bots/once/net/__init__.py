"""The small net, with a value and a policy, that any game written once can learn."""
