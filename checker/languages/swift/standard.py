"""The modules that come with Swift's toolchain, and the frameworks of Apple's SDKs."""

# These are there on every platform, and are what `standard` means in a rule.
_TOOLCHAIN = frozenset(
    """Android Bionic Builtin CRT CompilerPluginSupport CoreFoundation Cxx CxxStdlib Darwin Dispatch
    Distributed Foundation FoundationEssentials FoundationInternationalization FoundationNetworking
    FoundationXML Glibc Musl ObjectiveC Observation PackageDescription PackagePlugin RegexBuilder
    Swift Synchronization Testing WASILibc WinSDK XCTest _Concurrency _Differentiation
    _StringProcessing ucrt""".split()
)
_APPLE = frozenset(
    """ARKit AVFAudio AVFoundation AVKit Accelerate Accessibility Accounts ActivityKit AdServices
    AdSupport AppClip AppIntents AppKit AppTrackingTransparency AudioToolbox AuthenticationServices
    BackgroundTasks CFNetwork CallKit CarPlay Carbon Charts ClockKit CloudKit Cocoa Combine
    CommonCrypto Compression Contacts ContactsUI CoreAudio CoreBluetooth CoreData CoreGraphics
    CoreHaptics CoreImage CoreLocation CoreML CoreMedia CoreMotion CoreNFC CoreServices
    CoreSpotlight CoreTelephony CoreText CoreTransferable CoreVideo CryptoKit DeviceCheck EventKit
    EventKitUI FileProvider GameController GameKit GameplayKit HealthKit HomeKit IOKit ImageIO
    Intents IntentsUI JavaScriptCore LinkPresentation LocalAuthentication MapKit MediaPlayer
    MessageUI Messages Metal MetalKit MetricKit MobileCoreServices MultipeerConnectivity MusicKit
    NaturalLanguage Network NetworkExtension NotificationCenter OSLog PDFKit PassKit PencilKit
    Photos PhotosUI PushKit QuartzCore QuickLook RealityKit ReplayKit SQLite3 SafariServices
    SceneKit Security ServiceManagement Social Speech SpriteKit StoreKit SwiftData SwiftUI Symbols
    System SystemConfiguration TipKit Translation UIKit UniformTypeIdentifiers UserNotifications
    UserNotificationsUI VideoToolbox Vision VisionKit WatchConnectivity WatchKit WeatherKit WebKit
    WidgetKit os simd zlib""".split()
)


def is_standard(name: str) -> bool:
    """UIKit and SwiftUI are not, so that a rule can keep them out of a layer."""
    return name in _TOOLCHAIN


def is_installed(module: str) -> bool:
    """Whether a module can be imported with no dependency on it."""
    return module in _TOOLCHAIN or module in _APPLE
