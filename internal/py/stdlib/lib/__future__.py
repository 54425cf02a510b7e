"""The names that "from __future__ import" binds. The compiler acts on the statement itself."""


class _Feature:
    pass


absolute_import = annotations = division = generator_stop = generators = nested_scopes = _Feature()
print_function = unicode_literals = with_statement = _Feature()
