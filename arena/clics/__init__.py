"""The CLICS Contest API for the ICPC's tools, and ghosts from other systems' event feeds."""
