#if canImport(UIKit)
import CoreLocation
import LocalAuthentication
import ThereaboutsCore
import ThereaboutsHost
import UIKit
@preconcurrency import UserNotifications

/// Reads the app's permissions, and asks for them. Nothing else in the package ever shows a prompt.
@MainActor
public final class Permissions {
    private static let askedForAlways = "org.thereabouts.askedForAlways"

    private let manager = CLLocationManager()

    public init() {}

    public func device() async -> Device {
        // It may block, so not on the main thread.
        let servicesAreOn = await Task.detached { CLLocationManager.locationServicesEnabled() }.value
        return Device(
            platform: .ios,
            location: Authorization(manager).access(servicesAreOn: servicesAreOn),
            notifications: [.authorized, .provisional].contains(await notificationStatus()),
            runsInBackground: UIApplication.shared.backgroundRefreshStatus == .available,
            canLock: LAContext().canEvaluatePolicy(.deviceOwnerAuthentication, error: nil),
            locale: .current
        )
    }

    /// Takes the next step towards precise location at all times.
    public func askForLocation() {
        let defaults = UserDefaults.standard
        switch Authorization(manager).nextStep(hasAskedForAlways: defaults.bool(forKey: Self.askedForAlways)) {
        case .askForWhileInUse:
            defaults.set(false, forKey: Self.askedForAlways)
            manager.requestWhenInUseAuthorization()
        case .askForAlways:
            defaults.set(true, forKey: Self.askedForAlways)
            manager.requestAlwaysAuthorization()
        case .openSettings:
            openSettings()
        }
    }

    public func askForNotifications() async {
        guard await notificationStatus() == .notDetermined else {
            return open(UIApplication.openNotificationSettingsURLString)
        }
        // Whatever comes of it shows in `device()`.
        _ = try? await UNUserNotificationCenter.current().requestAuthorization(options: [.alert, .sound])
    }

    public func openSettings() {
        open(UIApplication.openSettingsURLString)
    }

    private func notificationStatus() async -> UNAuthorizationStatus {
        await UNUserNotificationCenter.current().notificationSettings().authorizationStatus
    }

    private func open(_ address: String) {
        if let url = URL(string: address) { UIApplication.shared.open(url) }
    }
}
#endif
