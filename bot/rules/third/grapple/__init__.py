"""The grapple: who holds whom, starting one, and all that can be done inside one."""
