"""Monster Cards: a duel of creatures and spells, on a printed board or a virtual one."""
