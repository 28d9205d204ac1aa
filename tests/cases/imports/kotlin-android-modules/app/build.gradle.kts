dependencies {
    implementation(projects.core.tideTables)
}
