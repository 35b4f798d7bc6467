"""Libraries' messages that our users can meet, and that have no Chinese or none that fits.

Nothing imports this. Naming a message here puts it in our catalogue, which Django reads first.
"""

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext_lazy

REST_FRAMEWORK = [
    _('"{input}" is not a valid choice.'),
    _("A server error occurred."),
    _("Authentication credentials were not provided."),
    _("Could not satisfy the request Accept header."),
    _("Ensure this field has at least {min_length} characters."),
    _("Ensure this field has at least {min_length} elements."),
    _("Ensure this field has no more than {max_length} elements."),
    _('Enter a valid "slug" consisting of letters, numbers, underscores or hyphens.'),
    _('Expected a dictionary of items but got type "{input_type}".'),
    _("Expected available in {wait} second."),
    _("Expected available in {wait} seconds."),
    _("Incorrect authentication credentials."),
    _("Incorrect type. Expected pk value, received {data_type}."),
    _("Invalid data. Expected a dictionary, but got {datatype}."),
    _("Invalid input."),
    _("Malformed request."),
    _('Method "{method}" not allowed.'),
    _("Must be a valid UUID."),
    _("Must be a valid boolean."),
    _("Not a valid string."),
    _("Not found."),
    _("Object with {slug_name}={value} does not exist."),
    _("Request was throttled."),
    _("Surrogate characters are not allowed: U+{code_point:X}."),
    _("The submitted file is empty."),
    _("This value does not match the required pattern."),
    _('Unsupported media type "{media_type}" in request.'),
]

KNOX = [
    _("Invalid token header. No credentials provided."),
    _("Invalid token header. Token string should not contain spaces."),
    _("User inactive or deleted."),
]

AXES = [
    _("Access lock out"),
    _("Attempt Time"),
    _("Clean up expired attempts"),
    _("Expires At"),
    _("Failed Logins"),
    _("Form Data"),
    _("GET Data"),
    _("HTTP Accept"),
    _("IP Address"),
    _("Locked Out"),
    _("Logout Time"),
    _("Meta Data"),
    _("POST Data"),
    _("Path"),
    _("User Agent"),
    _("access attempt"),
    _("access attempts"),
    _("access failure"),
    _("access failures"),
    _("access log"),
    _("access logs"),
]

FORMS = [
    _("%(model)s instance with %(field)s %(value)r is not a valid choice."),
    _("Ensure this value is greater than or equal to %(limit_value)s."),
    _("Ensure this value is less than or equal to %(limit_value)s."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    _("Enter a number."),
    _("Enter a valid “slug” consisting of letters, numbers, underscores or hyphens."),
    _("Enter a whole number."),
    _("No file was submitted."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    _("Select a valid choice. That choice is not one of the available choices."),
    _("This field cannot be blank."),
    _("This field is required."),
]

# Django's Chinese is Taiwan's, which has other words for a user and an account.
AUTH = [
    _("A user with that username already exists."),
    _(
        "Enter a valid username. "
        "This value may contain only letters, numbers, and @/./+/-/_ characters."
    ),
    _("New password confirmation"),
    _("Password confirmation"),
    _(
        "Please enter a correct %(username)s and password. "
        "Note that both fields may be case-sensitive."
    ),
    _("This account is inactive."),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("User"),
    _("superuser status"),
    _("user"),
    _("user permissions"),
    _("username"),
    _("users"),
]

ADMIN = [
    _(" By %(filter_title)s "),
    _("%(app)s administration"),
    _("0 of %(cnt)s selected"),
    _("Action:"),
    _("Add link"),
    _("After you’ve created a user, you’ll be able to edit more user options."),
    _("Change or view list link"),
    _("Change password"),
    _("Deletion"),
    _("Error:"),
    _("Filter"),
    _("Model name"),
    _("Select %s to change"),
    _("Select %s to view"),
    _("The %(name)s “%(obj)s” was deleted successfully."),
    _("View %s"),
]

# These two never translate. `games/` passes their words through `gettext` for them.
MSGSPEC = [
    _("expected ',' or ']'"),
    _("expected ',' or '}'"),
    _("expected ':'"),
    _("expected '\"'"),
    _("invalid character"),
    _("invalid character in unicode escape"),
    _("invalid escaped character"),
    _("invalid escape character in string"),
    _("invalid number"),
    _("invalid utf-16 surrogate pair"),
    _("object keys must be strings"),
    _("trailing characters"),
    _("trailing comma in array"),
    _("trailing comma in object"),
    _("unexpected end of hex escape"),
]

OPERATING_SYSTEM = [
    _("Is a directory"),
    _("No such file or directory"),
    _("No space left on device"),
    _("Permission denied"),
]
