"""The value network: what it sees, the layout of its weights, and its plain and compiled forms."""
