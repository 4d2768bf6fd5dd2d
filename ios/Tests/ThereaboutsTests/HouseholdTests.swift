import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

/// Trips, calls for help, arrivals and the battery's level.
@MainActor
final class HouseholdTests: XCTestCase, Sendable {
    private func startTrip(on phone: Phone) async throws {
        try await phone.call { try $0.mail().startTrip(who: ["Ana"], until: $1.time + 20 * minute, goal: nil, now: $1) }
    }

    private func callForHelp(on phone: Phone) async throws {
        try await phone.call { try $0.mail().callForHelp(helpers: ["Ana"], grace: 0, now: $1) }
    }

    private func tellArrivals(at points: [Point], on phone: Phone) async throws {
        let places = points.enumerated().map {
            Place(name: "Place \($0)", kind: nil, lat: $1.lat, lon: $1.lon, radius: 100)
        }
        try await phone.change(.together(changes: places.map { .setPlace(place: $0) }))
        try await phone.call { try $0.contacts().tellArrivals(contact: "Ana", places: places.map(\.name), now: $1) }
    }

    private func titles(on phone: Phone) -> [String] { phone.notifications.shown.map(\.title) }

    func testAContactsCallForHelpIsAnAlarmEachTimeUntilItHasBeenSeen() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        let alarms = { ana.notifications.given.filter { $0.urgency == .alarm }.map(\.title) }
        try await callForHelp(on: ben)
        try await ana.wake()
        try await world.pass(minute)
        try await ana.wake()
        XCTAssertEqual(alarms(), ["Ben is calling for help", "Ben is calling for help"])

        try await ana.press("I’ve seen it")
        try await world.pass(minute)
        expect(try await ben.status().callForHelp?.helpers.map(\.hasSeen), is: [true])
        try await ben.press("Call it off")
        try await ana.wake()
        XCTAssertEqual(alarms().count, 2)
        XCTAssertTrue(titles(on: ana).contains("Ben has called off the call for help"))
        XCTAssertFalse(titles(on: ben).contains("You are calling Ana for help"))
    }

    func testTheSystemIsLeftANotificationForAnExpectedArrivalUntilThatIsCalledOff() async throws {
        let world = World(for: self)
        let (ana, _) = try await world.pairedPhones()
        let expected = try await ana.call {
            try $0.mail().expect(contact: "Ben", place: "School", by: 8 * 60 + 15, days: [], now: $1)
        }
        let calledOff = try await ana.call {
            try $0.mail().expect(contact: "Ben", place: "Home", by: 8 * 60 + 16, days: [], now: $1)
        }
        try await ana.wake()
        try await ana.call { try $0.mail().stopExpecting(contact: "Ben", id: calledOff.id, now: $1) }
        try await ana.wake()

        // The clock stands still, so it is the system that shows it, and not the app.
        await ana.notifications.deliver(dueBy: max(expected.next, calledOff.next))
        let shown = ana.notifications.shown.filter { $0.title == "No word that Ben has arrived" }
        XCTAssertEqual(shown.map { $0.body.hasPrefix("Expected at School") }, [true])
        XCTAssertEqual(shown.map(\.urgency), [.alarm])
    }

    func testTheAppStaysAwakeUntilACallForHelpHasGoneOut() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        // Without Always, no live updates keep the app running.
        ben.sensors.authorization = Authorization(level: .whileInUse, isPrecise: true)
        try await ben.suspension()
        try await ben.host.agent.call { try $0.mail().callForHelp(helpers: ["Ana"], grace: 5, now: $1) }
        try await eventually { world.clock.hasAlarm(in: 5) && ben.background.reasons == ["Use the relay"] }
        XCTAssertTrue(titles(on: ben).contains("You are calling Ana for help"))

        try await world.clock.runOut(5)
        try await ben.suspension()
        try await ana.wake()
        XCTAssertTrue(titles(on: ana).contains("Ben is calling for help"))
    }

    func testWithLoggingOffACallForHelpRunsTheSensorsUntilItEndsAndAddsNoHistory() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.set { $0.logging = false }
        let history = try await ben.status().history
        ben.sensors.move(to: .office)
        try await world.pass(30 * minute)

        try await callForHelp(on: ben)
        try await world.pass(2 * minute)
        XCTAssertTrue(ben.sensors.plan.isContinuous)
        let answer = try await ana.answer(from: ben)
        XCTAssertEqual(try XCTUnwrap(answer).point.lat, Point.office.lat, accuracy: 1e-4)
        expect(try await ben.status().history, is: history)

        try await ben.press("Call it off")
        XCTAssertEqual(ben.sensors.plan, .off)
        await ben.notifications.deliver(dueBy: world.time + Reminders.longestSilenceAtRest)
        XCTAssertFalse(titles(on: ben).contains("Thereabouts has stopped waking"))
    }

    func testATripIsRecordedContinuouslyUntilStop() async throws {
        let world = World(for: self)
        let (_, ben) = try await world.pairedPhones()
        try await startTrip(on: ben)
        try await world.pass(1)
        XCTAssertTrue(ben.sensors.plan.isContinuous)

        let start = world.time
        var ends: Set<TimeInterval> = []
        for step in 0..<8 {
            ben.sensors.move(to: Point(lat: Point.home.lat + Double(step) / 10_000, lon: Point.home.lon))
            try await ben.suspension()
            let history = try await ben.status().history
            ends.insert(try XCTUnwrap(history).end.timeIntervalSince(start))
            try await world.pass(5)
        }
        XCTAssertEqual(ends, [0, 15, 30])

        try await ben.press("Stop")
        XCTAssertFalse(ben.sensors.plan.isContinuous)
        XCTAssertFalse(titles(on: ben).contains("Ana can follow you"))
    }

    func testATripsNotificationIsQuietReturnsWhenClearedAndGoesWhenTheTripRunsOut() async throws {
        let world = World(for: self)
        let (_, ben) = try await world.pairedPhones()
        let given = { ben.notifications.given.filter { $0.title == "Ana can follow you" } }
        try await startTrip(on: ben)
        try await world.pass(2 * minute)
        XCTAssertEqual(given().map(\.urgency), [.quiet])

        ben.notifications.remove(try XCTUnwrap(given().first).identifier)
        try await world.pass(minute)
        XCTAssertTrue(titles(on: ben).contains("Ana can follow you"))

        try await world.pass(18 * minute)
        XCTAssertFalse(titles(on: ben).contains("Ana can follow you"))
    }

    func testATripsNotificationSaysThatAnaCannotFollowFromTheFirstFixInAQuietZoneToTheFirstOutside() async throws {
        let world = World(for: self)
        let (_, ben) = try await world.pairedPhones()
        let clinic = Place(name: "Clinic", kind: nil, lat: Point.home.lat + 0.014, lon: Point.home.lon, radius: 100)
        // A zone is displaced at random, but always holds what is within 300 m of the clinic, and nothing beyond 800 m.
        let inZone = Point(lat: clinic.lat - 0.0025, lon: clinic.lon)
        let clearOfZone = Point(lat: clinic.lat - 0.0075, lon: clinic.lon)
        try await ben.change(.setPlace(place: clinic))
        try await ben.change(.addRule(rule: Rule(action: .hide, who: ["anyone"], at: [.named(name: "Clinic")])))
        try await startTrip(on: ben)

        let (seen, heldBack) = ("Ana can follow you", "Ana cannot follow you here")
        for (point, title) in [(clearOfZone, seen), (inZone, heldBack), (clearOfZone, seen)] {
            // No time passes after the move, so no timer can stand in for its fix.
            try await world.pass(50)
            ben.sensors.move(to: point)
            try await ben.suspension()
            let shown = ben.notifications.shown.filter { $0.title.contains("follow you") }
            XCTAssertEqual(shown.map(\.title), [title])
            XCTAssertEqual(shown.map(\.urgency), [.quiet])
        }
    }

    func testLiveUpdatesGoOnWithoutASignalDuringATrip() async throws {
        let world = World(for: self)
        let (_, ben) = try await world.pairedPhones()
        try await startTrip(on: ben)
        try await world.pass(1)
        ben.sensors.accuracy = nil
        for _ in 1...missesBeforeRest {
            ben.host.wake()
            try await world.clock.runOut(FreshFix.patience)
            try await ben.suspension()
        }

        XCTAssertTrue(ben.sensors.plan.isContinuous)
    }

    func testAFailedButtonOfACallSaysSoBesideItsNotification() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await callForHelp(on: ben)
        try await ana.wake()
        let call = try XCTUnwrap(ana.notifications.shown.last { $0.urgency == .alarm })
        let directory = try await ana.call { agent, _ in try agent.rules().directory() }
        // No contact has this id, so the core refuses it.
        ana.host.perform(.acknowledge(contact: -1), about: .theirCall(contact: try XCTUnwrap(directory.people["Ben"])))
        try await ana.suspension()

        XCTAssertEqual(titles(on: ana).last, "That did not work")
        XCTAssertNotEqual(ana.notifications.shown.last?.identifier, call.identifier)
    }

    func testCrossingAWatchedCircleGetsAFixAndTheArrivalIsTold() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        // It is so near that neither the fence nor a significant change wakes the app.
        let nextDoor = Point(lat: Point.home.lat + 0.002, lon: Point.home.lon)
        try await ben.share(with: ana)
        try await tellArrivals(at: [nextDoor], on: ben)
        XCTAssertEqual(ben.sensors.plan.circles, [Circle(point: nextDoor, radius: 100)])

        let looks = ben.sensors.looks
        try await world.pass(minute)
        ben.sensors.move(to: Point(lat: Point.home.lat + 0.0012, lon: Point.home.lon))
        try await ben.suspension()
        XCTAssertEqual(ben.sensors.looks, looks + [true])
        XCTAssertTrue(ben.sensors.plan.isContinuous)

        try await world.pass(2 * minute)
        try await ana.wake()
        XCTAssertTrue(titles(on: ana).contains("Ben has arrived at Place 0"))
        try await tellArrivals(at: [], on: ben)
        XCTAssertEqual(ben.sensors.plan.circles, [])
    }

    func testOnlyTheNearestCirclesAreWatchedSoThatTheFenceKeepsItsRegion() async throws {
        let world = World(for: self)
        let (_, ben) = try await world.pairedPhones()
        let farthestFirst = (1...25).reversed().map {
            Point(lat: Point.home.lat + Double($0) / 100, lon: Point.home.lon)
        }
        try await tellArrivals(at: farthestFirst, on: ben)

        XCTAssertEqual(ben.sensors.plan.circles.map(\.point.lat).sorted(by: >), farthestFirst.suffix(19).map(\.lat))
        XCTAssertNotNil(ben.sensors.plan.fence)
    }

    func testAnAnswerCarriesTheBatterysLevelOfThatMoment() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.share(with: ana)
        try await ben.call { try $0.contacts().tellBattery(contact: "Ana", on: true, now: $1) }
        ben.sensors.power = PowerState(charge: 0.63, isPluggedIn: false, isLowPowerMode: false)
        try await ana.ask(ben)
        try await ben.wake()

        expect(try await ana.answer(from: ben)?.battery, is: 63)
        XCTAssertNil(PowerState(charge: -1, isPluggedIn: false, isLowPowerMode: false).percent)
    }
}
