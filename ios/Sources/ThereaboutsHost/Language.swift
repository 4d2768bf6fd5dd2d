import Foundation
import ThereaboutsCore

extension SystemLocale {
    /// The phone's languages and habits at this moment.
    public static var current: SystemLocale {
        SystemLocale(.current, languages: Locale.preferredLanguages)
    }

    init(_ locale: Locale, languages: [String]) {
        self.init(
            languages: languages,
            twelveHour: [.oneToTwelve, .zeroToEleven].contains(locale.hourCycle),
            miles: locale.measurementSystem != .metric,
            firstWeekday: Self.days[locale.firstDayOfWeek]
        )
    }

    private static let days: [Locale.Weekday: Day] = [
        .monday: .mon, .tuesday: .tue, .wednesday: .wed, .thursday: .thu, .friday: .fri, .saturday: .sat, .sunday: .sun,
    ]
}

extension Wording {
    /// The sentence for any error of a call to the agent. The system's own text is never shown.
    func explain(_ failure: any Error) -> String {
        switch failure {
        case let failure as AgentError: error(error: failure)
        case VaultError.locked: text(id: "ios-keychain-locked")
        case VaultError.failed: text(id: "ios-keychain-failed")
        default: error(error: .Io(detail: ""))
        }
    }
}
