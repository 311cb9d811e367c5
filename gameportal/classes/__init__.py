"""Classes, whose pupils exist only inside them, and clubs."""
