import ThereaboutsCore
import ThereaboutsHost
import XCTest

@MainActor
final class DayTests: XCTestCase, Sendable {
    func testBensDayFromHomeToTheEveningsQuestions() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        let clinic = Place(name: "Clinic", kind: .health, lat: Point.clinic.lat, lon: Point.clinic.lon, radius: 100)
        try await ben.share(with: ana)
        try await ben.change(.setPlace(place: clinic))
        try await ben.change(.addRule(rule: Rule(action: .hide, who: ["anyone"], at: [.named(name: "Clinic")])))

        // He walks to the office. The fence wakes the app, which follows the trip and then rests again.
        try await world.pass(hour)
        try await world.walk(ben, to: .office, minutes: 30)
        XCTAssertTrue(ben.sensors.plan.followsTrip)
        try await world.pass(3 * hour)
        XCTAssertFalse(ben.sensors.plan.followsTrip)
        XCTAssertEqual(ben.sensors.plan.fence?.point, .office)

        // Ana asks while his phone sleeps. The answer comes late, from a process that iOS has launched anew.
        try await ana.ask(ben)
        try await world.pass(40 * minute)
        expect(try await ana.answer(from: ben), is: nil)
        try await ben.launch()
        let answer = try await ana.answer(from: ben)
        XCTAssertEqual(answer, Location(point: .office, precision: .exact, age: 0, accuracy: 10))
        XCTAssertEqual(ana.notifications.shown.last?.title, "Ben shared a location")

        // She asks while he is at the clinic, and hears nothing.
        try await world.walk(ben, to: .clinic, minutes: 30)
        try await world.pass(hour)
        try await ana.ask(ben)
        try await ben.run(.refresh)
        expect(try await ana.answer(from: ben), is: answer)
        expect(try await ben.requests().map(\.location?.point), is: [nil, .office])
        XCTAssertEqual(ben.notifications.shown.last?.title, "Ana asked where you are")

        // At home in the evening, the system runs the search.
        try await world.walk(ben, to: .home, minutes: 40)
        try await world.pass(6 * hour)
        expect(try await ben.run(.processing), is: true)
        let notification = try XCTUnwrap(ben.notifications.shown.first { $0.title.contains("question") })
        XCTAssertEqual(LocalNotification.Response(userInfo: notification.userInfo, button: nil), .open(.questions))

        let stints = try await ben.stints()
        XCTAssertEqual(stints.count, 4)
        for (stint, (place, hours)) in zip(stints, [(Point.home, 1.17), (.office, 3.67), (.clinic, 1), (.home, 6)]) {
            XCTAssertLessThan(stint.point.distance(to: place), 100)
            XCTAssertEqual(stint.span.end.timeIntervalSince(stint.span.start), hours * hour, accuracy: 5 * minute)
        }
        XCTAssertEqual(ben.log.value + ana.log.value, [])
    }
}
