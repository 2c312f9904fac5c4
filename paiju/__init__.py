"""Paiju 牌局: settings, URLs, the Celery app, the `paiju` command and the demo."""
