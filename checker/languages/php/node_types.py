"""The types of the grammar's nodes, by what a name in them means."""

NAMES = ("name", "qualified_name", "relative_name")
CLASSES = "class_declaration interface_declaration trait_declaration enum_declaration".split()
FUNCTIONS = "method_declaration anonymous_function arrow_function property_hook".split()
# Each name that stands right in one of these is a class.
NAMING_CLASSES = """attribute base_clause class_interface_clause named_type
    object_creation_expression use_declaration""".split()
STATIC_ACCESSES = """class_constant_access_expression scoped_call_expression
    scoped_property_access_expression""".split()
# The field `name` of these is a member's or a parameter's, and not a constant.
NAMING_MEMBERS = """argument enum_case member_access_expression member_call_expression
    nullsafe_member_access_expression nullsafe_member_call_expression""".split()
INTERPOLATED = ("encapsed_string", "heredoc_body", "shell_command_expression")
WITHOUT_NAMES = """comment goto_statement named_label_statement nowdoc primitive_type string text
    use_list variable_name visibility_modifier""".split()
