import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

@MainActor
final class VisitTests: XCTestCase, Sendable {
    private let now = ManualClock.start

    private func samples(_ arrival: Date, _ departure: Date, accuracy: Metres = 30) -> [Sample] {
        VisitReading(arrival: arrival, departure: departure, point: .office, accuracy: accuracy)
            .samples(during: (now - 24 * hour)...now)
    }

    private func fix(at time: Date, accuracy: Metres = 30) -> Sample {
        .fix(Fix(time: time, point: .office, accuracy: accuracy, source: .unknown, zone: nil))
    }

    func testOnlyTheKnownEndOfAnOpenVisitIsRecorded() async {
        XCTAssertEqual(samples(now - hour, .distantFuture), [fix(at: now - hour)])
        XCTAssertEqual(samples(.distantPast, now - minute), [fix(at: now - minute)])
        XCTAssertEqual(samples(.distantPast, .distantFuture), [])
    }

    func testAnApproximateVisitKeepsItsError() async {
        let expected = [fix(at: now - hour, accuracy: 5000), fix(at: now, accuracy: 5000)]
        XCTAssertEqual(samples(now - hour, now, accuracy: 5000), expected)
    }

    func testInvalidReadingsAreDroppedAndASlightlyEarlyClockIsForgiven() async {
        XCTAssertEqual(samples(now - hour, now, accuracy: -1), [])
        XCTAssertEqual(samples(now - hour, now, accuracy: .nan), [])
        XCTAssertEqual(samples(now + 2, now + minute), [fix(at: now)])
    }

    func testAWholeVisitBecomesAStint() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        let span = Span(start: world.time + hour, end: world.time + 3 * hour)
        try await world.pass(4 * hour)
        ben.sensors.announceVisit(to: .office, from: span.start, until: span.end)
        try await ben.suspension()

        expect(try await ben.stints().first { $0.point.distance(to: .office) < 1 }?.span, is: span)
    }

    func testAnArrivalBeginsAStintOnceAFreshFixBearsItOut() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        try await world.pass(hour)
        ben.sensors.move(to: .office, unnoticed: true)
        ben.sensors.announceVisit(to: .office, from: world.time - 20 * minute, until: .distantFuture)
        try await ben.suspension()

        expect(try await ben.stints().last?.span, is: Span(start: world.time - 20 * minute, end: world.time))
    }

    func testAnArrivalAnnouncedInMidTripIsNotWhereTheOwnerIs() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.share(with: ana)
        try await ana.ask(ben)
        try await world.pass(hour)
        ben.sensors.move(to: .clinic, unnoticed: true)
        ben.sensors.announceVisit(to: .office, from: world.time - 4 * minute, until: .distantFuture)
        try await ben.suspension()

        expect(try await ana.answer(from: ben)?.point, is: .clinic)
        expect(try await ben.stints().map(\.point), is: [.home])
    }

    func testAVisitReportedLaterDoesNotBringForgottenTimeBack() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        try await world.walk(ben, to: .office, minutes: 20)
        let arrival = world.time
        try await world.pass(2 * hour)
        let forgotten = Span(start: arrival - 30 * minute, end: world.time)
        try await ben.call { _ = try $0.history().erase(erasure: .time(span: forgotten), now: $1) }
        try await world.pass(minute)
        try await ben.launch()
        ben.sensors.announceVisit(to: .office, from: arrival, until: world.time)
        try await ben.suspension()

        expect(try await ben.stints().filter { $0.span.start < forgotten.end }, is: [])
    }
}
