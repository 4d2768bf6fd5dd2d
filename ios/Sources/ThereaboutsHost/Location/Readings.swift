import Foundation
import ThereaboutsCore

/// A `CLLocation`, unchecked.
public struct LocationReading: Equatable, Sendable {
    /// The time on a reading comes from another process, and may be a little ahead of the app's clock.
    private static let clockSlack: TimeInterval = 5

    var time: Date
    var point: Point
    /// Negative where the point is not valid.
    var accuracy: Metres

    public init(time: Date, point: Point, accuracy: Metres) {
        self.time = time
        self.point = point
        self.accuracy = accuracy
    }

    var isUseful: Bool { isUsefulAccuracy(accuracy: accuracy) }

    /// The reading as a fix, if it is valid and was taken during `period`, which ends now.
    func fix(during period: ClosedRange<Date>) -> Fix? {
        let isValid = accuracy >= 0 && accuracy.isFinite && abs(point.lat) <= 90 && abs(point.lon) <= 180
        guard isValid, time >= period.lowerBound, time <= period.upperBound + Self.clockSlack else { return nil }
        return Fix(time: min(time, period.upperBound), point: point, accuracy: accuracy, source: .unknown, zone: nil)
    }
}

extension Fix {
    var isUseful: Bool { accuracy.map(isUsefulAccuracy) == true }
}

/// A `CLVisit`, unchecked. Its arrival may be the distant past, and its departure the distant future.
public struct VisitReading: Sendable {
    private let ends: [LocationReading]

    public init(arrival: Date, departure: Date, point: Point, accuracy: Metres) {
        ends = [arrival, departure].map { LocationReading(time: $0, point: point, accuracy: accuracy) }
    }

    /// Converts the visit to samples. A complete and accurate visit is one sample. Otherwise each known end becomes a
    /// fix at its own time, since iOS may announce an arrival in mid-trip, when the phone is already elsewhere.
    func samples(during period: ClosedRange<Date>) -> [Sample] {
        let fixes = ends.compactMap { $0.fix(during: period) }
        guard fixes.count == 2, fixes[0].time < fixes[1].time, ends[0].isUseful else { return fixes.map(Sample.fix) }
        return [.visit(Visit(span: Span(start: fixes[0].time, end: fixes[1].time), point: fixes[0].point, zone: nil))]
    }
}

/// One thing to tell the core.
enum Sample: Equatable, Sendable {
    case fix(Fix)
    case visit(Visit)
    case network(WifiScan)

    func record(in agent: Agent, now: Now) throws {
        switch self {
        case .fix(let fix): _ = try agent.record(fixes: [fix], now: now)
        case .visit(let visit): try agent.history().recordVisit(visit: visit, now: now)
        case .network(let scan): _ = try agent.history().recordWifi(scan: scan, now: now)
        }
    }
}
