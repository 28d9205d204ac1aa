lazy val core = project

lazy val shop = project.dependsOn(core)

lazy val sample = project
