"""What a class does together. Each activity is an app, named once in `INSTALLED_APPS`."""
