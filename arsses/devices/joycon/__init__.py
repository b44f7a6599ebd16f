"""The Joy-Con driver. Only `bus` touches hardware; the rest works on bytes and times that it is given."""
