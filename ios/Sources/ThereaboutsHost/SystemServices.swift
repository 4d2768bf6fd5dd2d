import ThereaboutsCore

/// All that the host needs of a phone. `ThereaboutsSystem` has an iPhone's, and the tests have a simulated one.
@MainActor
public struct SystemServices {
    let clock: any WallClock
    let vault: any Vault
    let sensors: any Sensors
    let background: any BackgroundExecution
    let notifications: any NotificationPresenter
    let locale: @Sendable () -> SystemLocale
    let log: Log

    public init(
        clock: any WallClock,
        vault: any Vault,
        sensors: any Sensors,
        background: any BackgroundExecution,
        notifications: any NotificationPresenter,
        locale: @escaping @Sendable () -> SystemLocale = { .current },
        log: @escaping Log
    ) {
        self.clock = clock
        self.vault = vault
        self.sensors = sensors
        self.background = background
        self.notifications = notifications
        self.locale = locale
        self.log = log
    }
}

/// Takes a line about a failure. No line holds a coordinate, a name or a key.
public typealias Log = @Sendable (String) -> Void
