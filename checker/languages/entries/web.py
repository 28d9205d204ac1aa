"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

_RAILS_SETTINGS = "application boot ci deploy environment importmap puma routes spring".split()
_BINSTUBS = "brakeman bundle importmap jobs kamal rails rake rspec rubocop spring thrust".split()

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
        folder_zones={
            "bootstrap": "config",
            "config": "config",
            "database/factories": "config",
            "database/migrations": "config",
            "database/seeders": "config",
            "database/seeds": "config",
        },
        only_beside={"bootstrap": "artisan", "config": "artisan"},
    ),
    "ruby": Language(
        title="Ruby",
        suffixes=(".rb", ".rake", ".gemspec", ".ru", ".jbuilder", ".builder", ".thor", ".erb"),
        grammars=("tree_sitter_ruby",),
        manifests=("Gemfile", "Gemfile.lock", "gems.rb", "gems.locked", "*.gemspec"),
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
            "config.ru": "config",
            "extconf.rb": "config",
            "db/seeds.rb": "config",
            **{f"config/{name}.rb": "config" for name in _RAILS_SETTINGS},
            **{f"bin/{name}": "config" for name in _BINSTUBS},
        },
        folder_zones={
            "spec/dummy": "test",
            "spec/factories": "test",
            "spec/fabricators": "test",
            "spec/support": "test",
            "features/step_definitions": "test",
            "config": "config",
            "config/environments": "config",
            "config/initializers": "config",
            "db": "config",
            "db/migrate": "config",
            "db/post_migrate": "config",
            "db/seeds": "config",
        },
        only_beside={"config": "config.ru", "db": "config.ru", "gems.rb": "gems.locked"},
    ),
}
