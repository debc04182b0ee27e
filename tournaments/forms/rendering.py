"""How every form on the site is drawn."""

from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Gives each field its label, errors and help, in the markup that forms.css dresses."""

    form_template_name = "partials/forms/form.html"
    field_template_name = "partials/forms/field.html"
