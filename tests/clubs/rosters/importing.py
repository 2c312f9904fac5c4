"""Going through an import's two pages."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.web import text_of


def preview(client, address, *files, text=""):
    uploads = [SimpleUploadedFile(f"报名表{at}.xlsx", data) for at, data in enumerate(files, 1)]
    return client.post(address, {"lists": uploads, "text": text})


def confirm(client, previewed, **more):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', previewed.content.decode())
    fields = {name: html.unescape(value) for name, value in hidden}
    return client.post(previewed.request["PATH_INFO"], fields | more, follow=True)


def imported(client, address, *files, text="", **more):
    done = confirm(client, preview(client, address, *files, text=text), **more)
    assert "Imported." in text_of(done) or "导入完成" in text_of(done), text_of(done)
    return done


def outcomes(previewed):
    return [row["outcome"] for row in previewed.context["preview"]["rows"]]


def guesses(previewed):
    return {each["key"]: each["value"] for each in previewed.context["preview"]["guesses"]}


def shown_rows(previewed):
    return [(row["name"], row["details"]) for row in previewed.context["preview"]["rows"]]
