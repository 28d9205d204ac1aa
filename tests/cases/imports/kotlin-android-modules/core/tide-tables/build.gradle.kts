kotlin {
    androidTarget()
    iosArm64()
}
