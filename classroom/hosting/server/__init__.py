"""`cardinal serve`: a parent that watches over web workers and one worker for slow requests."""
