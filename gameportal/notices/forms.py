from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameportal.notices import push


class MailForm(forms.Form):
    by_mail = forms.BooleanField(label=_("Send me my notices by e-mail"), required=False)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, required=False)


class DeviceForm(forms.Form):
    """A browser's `PushSubscription`."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push.is_known_service(endpoint):
            raise forms.ValidationError(
                gettext("This site does not know your browser’s push service.")
            )
        return endpoint

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            try:
                push.encrypted(b"?", given["p256dh"], given["auth"])
            except ValueError as error:
                raise forms.ValidationError(gettext("The browser’s keys are malformed.")) from error
        return given
