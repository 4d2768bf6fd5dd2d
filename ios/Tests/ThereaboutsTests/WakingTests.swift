import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

/// Staying awake, being launched, and what the owner is told while the app does not run.
@MainActor
final class WakingTests: XCTestCase, Sendable {
    private let asleep = "Thereabouts has stopped waking"

    func testARestingPhoneAnswersAtOnceIfItsOwnerHasChosenThat() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.share(with: ana)
        XCTAssertFalse(ben.sensors.plan.staysAwake)
        try await ben.set { $0.answerAtOnce = true }
        try await eventually { ben.sensors.plan.staysAwake }
        // A real relay's signs of life do not follow this clock, so a longer step would make the stream seem dead.
        try await world.pass(minute)
        XCTAssertFalse(ben.sensors.plan.followsTrip)

        try await ana.ask(ben)

        try await eventually { try await ben.requests().map(\.delivery) == [.sent] }
        expect(try await ana.answer(from: ben)?.point, is: .home)
    }

    func testALowBatteryEndsThatUntilThePhoneIsCharged() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        try await ben.set { $0.setUp = true }
        try await ben.set { $0.answerAtOnce = true }
        try await eventually { ben.sensors.plan.staysAwake }

        ben.sensors.power = PowerState(charge: 0.15, isPluggedIn: false, isLowPowerMode: false)
        try await world.pass(15 * minute)
        XCTAssertFalse(ben.sensors.plan.staysAwake)
        expect(try await WebView(on: ben).load("./").text.contains("while the battery is low"), is: true)

        ben.sensors.power = PowerState(charge: 0.15, isPluggedIn: true, isLowPowerMode: false)
        try await ben.wake()
        XCTAssertTrue(ben.sensors.plan.staysAwake)
    }

    func testAColdLaunchKeepsTheFenceThatWokeItEvenBeforeTheFirstUnlock() async throws {
        for failure in [nil, VaultError.locked] {
            let world = World(for: self)
            let ben = try await world.phoneAtRest()
            let fence = try XCTUnwrap(ben.sensors.watchedFence)
            try await world.pass(2 * hour)
            ben.vault.failure.update { $0 = failure }

            try await ben.launch()

            XCTAssertEqual(Set(ben.sensors.fencesSinceLaunch.map { $0?.point }), [fence.point])
        }
    }

    func testALaunchWithLoggingOffEndsTheSessionAndWarnsOfNothing() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        try await ben.set { $0.logging = false }
        try await ben.launch()
        try await world.pass(48 * hour)

        XCTAssertFalse(ben.sensors.hasSession)
        XCTAssertNil(ben.sensors.watchedFence)
        XCTAssertFalse(ben.notifications.given.contains { $0.title == asleep })
    }

    func testTheOwnerIsToldWhenTheAppHasNotRunForADayAndAWakeTakesThatBack() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        try await world.pass(20 * hour)
        try await ben.wake()
        try await world.pass(20 * hour)
        XCTAssertFalse(ben.notifications.given.contains { $0.title == asleep })

        try await world.pass(5 * hour)
        XCTAssertTrue(ben.notifications.shown.contains { $0.title == asleep })

        try await ben.wake()
        XCTAssertFalse(ben.notifications.shown.contains { $0.title == asleep })
    }

    func testTheQuestionsAreAnnouncedOnceAtTheirHourThoughNoJobEverRuns() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        try await ben.change(.setContact(name: "Ana", groups: []))
        try await world.pass(hour)
        try await world.walk(ben, to: .office, minutes: 20)
        try await world.pass(2 * hour)
        try await ben.wake()
        let announced = { ben.notifications.given.filter { $0.identifier.contains("questions") }.count }
        let evening = try await ben.call { try $0.mail().nextQuestionTime(now: $1) }

        try await world.pass(evening.timeIntervalSince(world.time) - minute)
        XCTAssertEqual(announced(), 0)
        try await world.pass(minute)
        XCTAssertEqual(announced(), 1)
        try await ben.wake()
        XCTAssertEqual(announced(), 1)
    }
}
