"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

_RAILS_SETTINGS = "application boot ci deploy environment importmap puma routes spring".split()

ENTRIES: dict[str, Language] = {
    "php": Language(
        title="PHP",
        suffixes=(".php", ".phtml"),
        grammars=("tree_sitter_php",),
        manifests=("composer.json", "composer.lock", "artisan"),
        package_manifests=("composer.json",),
        interpreters=("php",),
        has_file_modules=True,
        file_zones={
            "*Test.php": "test",
            "*Cest.php": "test",
            "_ide_helper*.php": "generated",
            "artisan": "config",
            "rector.php": "config",
            "ecs.php": "config",
            "Envoy.blade.php": "config",
        },
        own_folder_zones={
            "bootstrap": "config",
            "config": "config",
            "database/factories": "config",
            "database/migrations": "config",
            "database/seeders": "config",
            "database/seeds": "config",
            "resources/lang": "config",
            "lang": "config",
        },
        only_beside={"bootstrap": "artisan", "config": "artisan", "lang": "artisan"},
    ),
    "ruby": Language(
        title="Ruby",
        suffixes=(".rb", ".rake", ".gemspec", ".jbuilder", ".thor", ".erb"),
        grammars=("tree_sitter_ruby",),
        manifests=(
            *("Gemfile", "Gemfile.lock", "gems.rb", "gems.locked", "*.gemspec"),
            *("application.rb", "inflections.rb", "zeitwerk.rb"),  # roots and inflections
        ),
        package_manifests=("*.gemspec", "package.yml"),
        interpreters=("ruby", "jruby", "truffleruby"),
        has_file_modules=True,
        file_zones={
            "*_spec.rb": "test",
            "spec_helper.rb": "test",
            "rails_helper.rb": "test",
            "db/schema.rb": "generated",
            "db/cable_schema.rb": "generated",
            "db/cache_schema.rb": "generated",
            "db/queue_schema.rb": "generated",
            "*_pb.rb": "generated",
            "*.rake": "script",
            "*.gemspec": "config",
            "gems.rb": "config",
            "extconf.rb": "config",
            "db/seeds.rb": "config",
            **{f"config/{name}.rb": "config" for name in _RAILS_SETTINGS},
            "bin/rails": "config",
        },
        own_folder_zones={
            "features/step_definitions": "test",
            "config": "config",
            "config/environments": "config",
            "config/initializers": "config",
            "bin": "config",
            "db": "config",
            "db/migrate": "config",
            "db/post_migrate": "config",
            "db/seeds": "config",
        },
        only_beside={
            "bin": "config.ru",
            "config": "config.ru",
            "db": "config.ru",
            "gems.rb": "gems.locked",
        },
    ),
}
