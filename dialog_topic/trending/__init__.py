"""What dialogues are about, period by period, and what is new. Under the name `trends`, it would hide `dt.trends`."""
