#if canImport(UIKit)
import Network
import ThereaboutsHost
import UIKit
import os

extension AgentHost {
    /// Starts the agent on this iPhone. Call it once, from `application(_:didFinishLaunchingWithOptions:)`.
    public static func launch(folder: URL = .applicationSupportDirectory.appending(path: "Thereabouts")) -> AgentHost {
        let logger = Logger(subsystem: "org.thereabouts", category: "host")
        let log: Log = { logger.error("\($0, privacy: .public)") }
        let sensors = CoreLocationSensors()
        let system = SystemServices(
            clock: SystemClock(),
            vault: KeychainVault(),
            sensors: sensors,
            background: SystemBackground(log: log),
            notifications: SystemNotifications(log: log),
            log: log
        )
        let host = AgentHost(folder: folder, system: system)
        SystemBackground.registerJobs(of: host)
        host.start()
        observe(UIApplication.didBecomeActiveNotification) { host.isInForeground = true }
        observe(UIApplication.didEnterBackgroundNotification) { host.isInForeground = false }
        observe(UIApplication.protectedDataDidBecomeAvailableNotification) { host.wake() }
        // Whether the app stays awake depends on the battery.
        observe(.NSProcessInfoPowerStateDidChange) { host.wake() }
        observe(UIDevice.batteryStateDidChangeNotification) { host.wake() }
        Task { await host.watchNetwork(for: sensors) }
        return host
    }

    private static func observe(_ name: Notification.Name, _ react: @escaping @MainActor () -> Void) {
        _ = NotificationCenter.default.addObserver(forName: name, object: nil, queue: .main) { _ in
            MainActor.assumeIsolated { react() }
        }
    }

    private func watchNetwork(for sensors: CoreLocationSensors) async {
        var isFirst = true
        for await path in NWPathMonitor() {
            sensors.isOnHotspot = path.usesInterfaceType(.wifi) && path.isExpensive
            setNetwork(isMetered: path.isExpensive || path.isConstrained)
            let isAvailable = path.status == .satisfied
            // The first update is only the current state. Reporting it as a change would cancel the launch's calls.
            if !isFirst || !isAvailable { networkChanged(isAvailable: isAvailable) }
            isFirst = false
        }
    }
}
#endif
