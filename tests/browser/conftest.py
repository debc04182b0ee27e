import pytest


@pytest.fixture
def open_page(browser):
    """`open_page(width=360, locale="it-IT")`. Any script error or blocked request fails."""
    contexts, faults = [], []

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(width=1280, height=800, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", on_console)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
