"""What titles played on foot share: Take the Range, Shoot, Zones, the Judge, rounds and the wits of their bots."""
