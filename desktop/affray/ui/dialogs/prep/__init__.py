"""Before and after a fight: the library, parties, the aftermath, and the details of an encounter."""
