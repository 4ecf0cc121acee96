"""What a worker can be asked. Each question gets the games and a request, and gives plain data.

A question may be asked twice, since a quick worker hands on what it could not finish.
"""
