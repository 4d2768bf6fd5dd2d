import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

@MainActor
final class LanguageTests: XCTestCase, Sendable {
    private let german = SystemLocale(languages: ["de-DE"])

    func testTheCoreIsToldOfThePhonesClockUnitsAndWeek() async {
        XCTAssertEqual(
            SystemLocale(Locale(identifier: "en_US"), languages: ["en-US"]),
            SystemLocale(languages: ["en-US"], twelveHour: true, miles: true, firstWeekday: .sun)
        )
        XCTAssertEqual(
            SystemLocale(Locale(identifier: "de_DE"), languages: ["de-DE"]),
            SystemLocale(languages: ["de-DE"], twelveHour: false, miles: false, firstWeekday: .mon)
        )
    }

    func testThePagesAreInGermanUntilTheOwnerChoosesSpanishInTheSettings() async throws {
        let ben = World(for: self).newPhone()
        ben.locale.update { $0 = german }
        let web = WebView(on: ben)
        let before = try await web.load("settings").text
        XCTAssertTrue(before.contains("lang=\"de\"") && before.contains("Einstellungen"))

        try await web.load("settings", form: "set=language&value=es")

        let after = try await web.load("settings").text
        XCTAssertTrue(after.contains("lang=\"es\"") && after.contains("Ajustes"))
        expect(await ben.host.agent.text("ios-unlock-button"), is: "Desbloquear")
    }

    func testANoticeIsInGermanAndTheNextInTheLanguageThatTheOwnerHasChosen() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        ben.locale.update { $0 = german }
        try await ana.ask(ben)
        try await ben.wake()
        XCTAssertEqual(ben.notifications.shown.last?.title, "Ana hat gefragt, wo du bist")

        try await ben.set { $0.conventions.language = "en" }
        try await world.pass(hour)
        try await ana.ask(ben)
        try await ben.wake()
        XCTAssertEqual(ben.notifications.shown.last?.title, "Ana asked where you are")
    }

    func testADatabaseThatWillNotOpenIsExplainedInTheSystemsLanguage() async throws {
        let ben = try await World(for: self).phoneAtRest()
        ben.locale.update { $0 = german }
        try await ben.set { $0.conventions.language = "es" }
        ben.vault.failure.update { $0 = .locked }
        try await ben.launch()

        expect(try await WebView(on: ben).load("./").text.contains("lang=\"de\""), is: true)

        ben.host.perform(.sendOnce(contact: 1), about: .refused(contact: 1))
        try await ben.suspension()
        XCTAssertEqual(ben.notifications.shown.last?.title, "Es wurde nichts gesendet")
        XCTAssertEqual(ben.notifications.shown.last?.body.hasPrefix("Entsperre"), true)
    }
}
