import pytest
from django.template import Context, Engine, engines
from django.urls import NoReverseMatch

TAGS = [
    "url 'public:rules'",
    "url 'public:standings' pk",
    "url 'public:standings' pk|upper",
    "url 'public:standings' pk=pk",
    "url name pk",
    "url 'public:standings' pk as kept %}{{ kept }}{% load static",
    "static 'tournaments/css/site.css'",
    "static 'tournaments/css/'|add:name",
]


def outcome(render):
    try:
        return render()
    except NoReverseMatch:
        return None


@pytest.mark.parametrize("tag", TAGS)
def test_they_say_what_djangos_say(tag):
    text = f"{{% {tag} %}}"
    ours = engines["django"].from_string(text)
    tags = "django.templatetags.static"
    usual = Engine(builtins=[tags], libraries={"static": tags}).from_string(text)
    for pk in ("abc123", "other", "00000", "a-b", 7, "", None, "è", '"><b>', "a/b"):
        facts = {"pk": pk, "name": "public:match"}
        assert outcome(lambda f=facts: ours.render(f)) == outcome(
            lambda f=facts: usual.render(Context(f))
        )
