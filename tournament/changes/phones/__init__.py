"""Playing on phones. Only a deal and a hand's last move raise the event's revision."""
