"""From Inside: a shadow mends the planet Gress on the TV, while its invaders climb out into the room."""
