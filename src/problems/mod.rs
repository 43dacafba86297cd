//! The judge's problems: reading, solving, generating and shrinking inputs. Starts no process.
