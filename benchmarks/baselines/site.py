"""Plain DRF with no middleware, on the product's database.

DRF gives the entered fields alone. Working out the derived ones would only slow it further.
"""

import os

import django
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from config import database, home

settings.configure(
    SECRET_KEY=os.urandom(32).hex(),
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF="benchmarks.baselines.views",
    INSTALLED_APPS=["annexes"],
    DATABASES={"default": database.from_environment(home.data_folder())},
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    USE_I18N=False,
    REST_FRAMEWORK={
        "DEFAULT_AUTHENTICATION_CLASSES": [],
        "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
        "UNAUTHENTICATED_USER": None,
    },
)
django.setup()
application = get_wsgi_application()
