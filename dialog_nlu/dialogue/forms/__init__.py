"""Forms: filling slots from whatever the user says, until all are known and confirmed."""
